function A = gallery(name, varargin)
%GALLERY Test matrices: 'poisson', 'tridiag', 'neumann', 'minij', 'lehmer', 'kms' and 'pei'.
narginchk(2, 5);
n = varargin{1};
switch lower(char(name))
    case 'tridiag'
        A = tridiagonal(varargin{:});
    case 'poisson'
        A = kron(speye(n), tridiagonal(n)) + kron(tridiagonal(n), speye(n));
    case 'neumann'
        if isscalar(n)
            n = sqrt([n n]);
        end
        A = kron(reflecting(n(1)), speye(n(2))) + kron(speye(n(1)), reflecting(n(2)));
    case 'minij'
        A = min(1:n, (1:n)');
    case 'lehmer'
        A = min(1:n, (1:n)') ./ max(1:n, (1:n)');
    case 'kms'
        A = triu(parameter(varargin, 0.5) .^ abs((1:n) - (1:n)'));
        A = A + triu(A, 1)';
    case 'pei'
        A = parameter(varargin, 1) * eye(n) + 1;
    otherwise
        error('Isthmus:unsupported', 'gallery: the matrix ''%s'' is not supported', name);
end
if ischar(varargin{end}) || isstring(varargin{end})
    A = cast(A, varargin{end});
end
end

function value = parameter(args, value)
if numel(args) > 1 && isnumeric(args{2})
    value = args{2};
end
end

function T = tridiagonal(n, below, on, above)
if nargin == 1
    [below, on, above] = deal(-1, 2, -1);
elseif nargin == 3
    [n, below, on, above] = deal(numel(below), n(:), below(:), on(:));
end
T = sparse(2:n, 1:n - 1, below, n, n) + sparse(1:n, 1:n, on, n, n) + sparse(1:n - 1, 2:n, above, n, n);
end

function T = reflecting(n)
T = tridiagonal(n);
T(1, 2) = -2;
T(n, n - 1) = -2;
end
