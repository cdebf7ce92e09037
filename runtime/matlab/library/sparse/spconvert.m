function S = spconvert(D)
%SPCONVERT A sparse matrix from rows of [i j value] or [i j real imaginary].
narginchk(1, 1);
if issparse(D)
    S = D;
elseif ismatrix(D) && size(D, 2) == 3
    S = sparse(D(:, 1), D(:, 2), D(:, 3));
elseif ismatrix(D) && size(D, 2) == 4
    S = sparse(D(:, 1), D(:, 2), complex(D(:, 3), D(:, 4)));
else
    error('MATLAB:spconvert:WrongArraySize', 'spconvert: the matrix must have 3 or 4 columns');
end
end
