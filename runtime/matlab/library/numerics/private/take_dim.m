function [dim, args] = take_dim(args, dim)
%TAKE_DIM Removes a leading dimension from a list of arguments, or gives the default DIM.
if ~isempty(args) && (isnumeric(args{1}) || strcmpi(args{1}, 'all'))
    dim = args{1};
    args(1) = [];
end
end
