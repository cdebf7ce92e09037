function args = sample_surface(fun, args, density)
%SAMPLE_SURFACE {X, Y, Z, options...} for a function of x and y, over the limits that may start ARGS.
limits = [-5, 5];
if ~isempty(args) && isnumeric(args{1})
    [limits, args] = deal(args{1}, args(2:end));
elseif ~isempty(args) && isa(args{1}, 'function_handle')
    error('Isthmus:unsupported', 'A parametric surface is not supported; use surf.');
end
at = find(strcmpi(args, 'MeshDensity'), 1);
if ~isempty(at)
    density = args{at + 1};
    args(at:at + 1) = [];
end
[x, y] = meshgrid(linspace(limits(1), limits(2), density), ...
                  linspace(limits(end - 1), limits(end), density));
args = [{x, y, arrayfun(fun, x, y)}, args];
end
