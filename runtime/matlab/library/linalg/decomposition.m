classdef decomposition
%DECOMPOSITION A matrix that is factored once, to solve many systems with \ or /.
    properties (SetAccess = private)
        MatrixSize = [0 0]
        Type = 'lu'
        IsConjugateTransposed = false
        ScaleFactor = 1
    end
    properties
        CheckCondition = true
    end
    properties (Access = private)
        % The matrix is Left * Right, in the order of Rows and Columns. A rectangular one is Right.
        Left
        Right
        Rows
        Columns
        Reciprocal = 1
    end
    methods
        function d = decomposition(A, varargin)
            narginchk(1, Inf);
            [type, A, d.CheckCondition] = read_options(A, varargin);
            d.MatrixSize = size(A);
            d.Rows = 1:size(A, 1);
            d.Columns = 1:size(A, 2);
            if size(A, 1) ~= size(A, 2) || any(strcmp(type, {'qr', 'cod'}))
                d.Type = strrep(type, 'auto', 'qr');
                d.Right = A;
                return
            end
            failed = ~any(strcmp(type, {'auto', 'chol'})) || ~isequal(A, A');
            if ~failed && issparse(A)
                [d.Right, failed, d.Rows] = chol(A, 'vector');
            elseif ~failed
                [d.Right, failed] = chol(A);
            end
            if ~failed
                [d.Type, d.Left, d.Columns] = deal('chol', d.Right', d.Rows);
            elseif strcmp(type, 'chol')
                error('MATLAB:decomposition:InvalidAForChol', 'decomposition: Matrix must be positive definite.');
            elseif issparse(A)
                [d.Left, d.Right, d.Rows, d.Columns] = lu(A, [0.5 0.1], 'vector');
            else
                [d.Left, d.Right, d.Rows] = lu(A, 'vector');
            end
            if ~strcmp(type, 'auto')
                d.Type = type;
            end
            if issparse(A)
                pivots = full(abs(diag(d.Left) .* diag(d.Right)));
                d.Reciprocal = min(pivots) / max([pivots; realmin]);
            else
                d.Reciprocal = rcond(A);
            end
        end

        function X = mldivide(d, B)
            if size(B, 1) ~= d.MatrixSize(1)
                error('MATLAB:dimagree', 'mldivide: Matrix dimensions must agree.');
            elseif strcmp(d.Type, 'cod')
                X = lsqminnorm(d.Right, B) / d.ScaleFactor;
                return
            elseif isempty(d.Left)
                X = d.Right \ B / d.ScaleFactor;
                return
            elseif d.CheckCondition && isIllConditioned(d)
                warning('MATLAB:nearlySingularMatrix', ...
                        'Matrix is close to singular or badly scaled. Results may be inaccurate. RCOND = %e.', d.Reciprocal);
            end
            state = [warning('off', 'MATLAB:singularMatrix'), warning('off', 'MATLAB:nearlySingularMatrix')];
            X = d.Right \ (d.Left \ B(d.Rows, :)) / d.ScaleFactor;
            warning(state);
            X(d.Columns, :) = X;
        end

        function X = mrdivide(B, d)
            if isa(B, 'decomposition')
                X = B * (1 / d);
            else
                X = (d' \ B')';
            end
        end

        function d = ctranspose(d)
            if isempty(d.Left)
                d.Right = d.Right';
            else
                [d.Left, d.Right, d.Rows, d.Columns] = deal(d.Right', d.Left', d.Columns, d.Rows);
            end
            d.MatrixSize = d.MatrixSize([2 1]);
            d.ScaleFactor = d.ScaleFactor';
            d.IsConjugateTransposed = ~d.IsConjugateTransposed;
        end

        function d = mtimes(d, factor)
            if ~isa(d, 'decomposition')
                [d, factor] = deal(factor, d);
            end
            if ~isnumeric(factor) || ~isscalar(factor)
                error('MATLAB:decomposition:InvalidMult', 'mtimes: A decomposition can only be scaled by a number.');
            end
            d.ScaleFactor = d.ScaleFactor * factor;
        end

        function d = uminus(d)
            d = d * -1;
        end

        function reciprocal = rcond(d)
            if isempty(d.Left)
                reciprocal = rcond(d.Right);
            else
                reciprocal = d.Reciprocal;
            end
        end

        function answer = isIllConditioned(d)
            if isempty(d.Left)
                answer = rank(d.Right) < min(d.MatrixSize);
            else
                answer = ~(d.Reciprocal >= eps(class(d.Right)));
            end
        end
    end
end

function [type, A, checks] = read_options(A, given)
[type, checks] = deal('auto', true);
if numel(given) > 1 && strcmpi(given{end - 1}, 'CheckCondition')
    checks = given{end};
    given(end - 1:end) = [];
end
if numel(given) > 2
    error('Isthmus:unsupported', 'decomposition: Of the named options, only CheckCondition is supported.');
elseif ~isempty(given)
    type = validatestring(given{1}, {'auto', 'lu', 'chol', 'ldl', 'qr', 'cod', 'triangular', 'permutedTriangular', ...
                                     'banded', 'hessenberg', 'diagonal'});
end
if numel(given) == 2
    is_upper = strcmp(validatestring(given{2}, {'upper', 'lower'}), 'upper');
    if is_upper
        [A, beyond] = deal(triu(A), triu(A, 1));
    else
        [A, beyond] = deal(tril(A), tril(A, -1));
    end
    if ~strcmp(type, 'triangular')
        A = A + beyond';
    end
end
end
