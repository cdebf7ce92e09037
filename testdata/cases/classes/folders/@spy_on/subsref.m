function varargout = subsref(~, s)
report(s);
varargout = num2cell(1:nargout);
