function [sets, tolerance, by_rows] = tolerance_rows(caller, sets, args)
%TOLERANCE_ROWS For uniquetol and ismembertol: members as rows, and a tolerance per column.
if ~all(cellfun(@(set) isfloat(set) && isreal(set), sets))
    error(['MATLAB:' caller ':InvalidInput'], '%s: the data must be real, and single or double', ...
          caller);
end
tolerance = 1e-12;
if isa(sets{1}, 'single') || isa(sets{end}, 'single')
    tolerance = 1e-6;
end
if ~isempty(args) && ~is_text(args{1})
    tolerance = args{1};
    args(1) = [];
end
options = named_options(caller, struct('ByRows', false, 'DataScale', []), args);
by_rows = options.ByRows;
if ~by_rows
    sets = cellfun(@(set) set(:), sets, 'UniformOutput', false);
end
sizes = abs(vertcat(sets{:}));
sizes(isinf(sizes)) = 0;
tolerance = tolerance * option_value(options, 'DataScale', ...
                                     max([sizes; zeros(1, size(sizes, 2))], [], 1));
end
