classdef Table
    properties
        cells
        title = '';
    end
    methods
        function t = Table(cells)
            t.cells = cells;
        end
        function s = total(t)
            s = sum(t.cells(:));
        end
        function value = subsref(t, steps)
            if strcmp(steps(1).type, '()')
                value = t.cells(steps(1).subs{:});
            else
                value = builtin('subsref', t, steps);
            end
        end
        function t = subsasgn(t, steps, value)
            if strcmp(steps(1).type, '()')
                t.cells(steps(1).subs{:}) = value;
            else
                t = builtin('subsasgn', t, steps, value);
            end
        end
    end
end
