function text = cstrcat(varargin)
%CSTRCAT Joins char arrays side by side, keeping their white space.
text = ['', varargin{:}];
end
