classdef griddedInterpolant
    %GRIDDEDINTERPOLANT Values on a grid in ndgrid's order, which are called like a function.
    properties
        GridVectors
        Values
        Method = 'linear'
        ExtrapolationMethod
    end
    methods
        function self = griddedInterpolant(varargin)
            narginchk(1, Inf);
            is_word = cellfun(@is_text, varargin);
            words = cellfun(@char, [varargin(is_word), {'linear'}], 'UniformOutput', false);
            self.Method = words{1};
            self.ExtrapolationMethod = words{max(1, end - 1)};
            grid = varargin(~is_word);
            self.Values = grid{end};
            grid(end) = [];
            if isempty(grid) && isvector(self.Values)
                grid = {1:numel(self.Values)};
            elseif isempty(grid)
                grid = arrayfun(@(n) 1:n, size(self.Values), 'UniformOutput', false);
            elseif iscell(grid{1})
                grid = grid{1};
            end
            for dim = find(~cellfun(@isvector, grid))
                lanes = as_columns(grid{dim}, dim);
                if any(lanes ~= lanes(:, 1), 'all')
                    error('MATLAB:griddedInterpolant:NdgridNotMeshgrid2DErrId', ...
                          'griddedInterpolant: the grid must be as ndgrid makes it');
                end
                grid{dim} = lanes(:, 1).';
            end
            self.GridVectors = grid;
        end

        function value = subsref(self, path)
            if strcmp(path(1).type, '()')
                value = evaluate(self, path(1).subs);
            else
                value = builtin('subsref', self, path);
            end
        end
    end
    methods (Access = private)
        function values = evaluate(self, points)
            grid = self.GridVectors;
            if iscell(points{1}) && isscalar(grid)
                points = points{1};
            elseif iscell(points{1})
                vectors = points{1};
                [points{1:numel(grid)}] = ndgrid(vectors{:});
            elseif isscalar(points) && ~isscalar(grid)
                points = num2cell(points{1}, 1);
            end
            beyond = 'extrap';
            if strcmp(self.ExtrapolationMethod, 'none')
                beyond = NaN;
            elseif strcmp(self.ExtrapolationMethod, 'nearest') && ~strcmp(self.Method, 'nearest')
                values = with_nearest_beyond(self, points);
                return
            elseif ~strcmp(self.ExtrapolationMethod, self.Method)
                error('Isthmus:unsupported', ...
                      'griddedInterpolant: this extrapolation is not supported');
            end
            values = interpn(grid{:}, self.Values, points{:}, self.Method, beyond);
        end

        function values = with_nearest_beyond(self, points)
            grid = self.GridVectors;
            values = interpn(grid{:}, self.Values, points{:}, self.Method, NaN);
            nearest = interpn(grid{:}, self.Values, points{:}, 'nearest', 'extrap');
            is_beyond = interpn(grid{:}, zeros(size(self.Values)), points{:}, 'nearest', 1) == 1;
            values(is_beyond) = nearest(is_beyond);
        end
    end
end
