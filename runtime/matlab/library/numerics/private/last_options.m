function options = last_options(args)
%LAST_OPTIONS The struct that ends a solver's arguments, or [].
options = [];
if ~isempty(args) && isstruct(args{end})
    options = args{end};
end
end
