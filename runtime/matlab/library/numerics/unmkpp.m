function [breaks, coefs, pieces, order, dim] = unmkpp(pp)
%UNMKPP The parts of a piecewise polynomial.
narginchk(1, 1);
if ~isfield(pp, 'form') || ~strcmp(pp.form, 'pp')
    error('MATLAB:unmkpp:InputArrayNotPP', 'unmkpp: the argument is not a piecewise polynomial');
end
[breaks, coefs, pieces, order, dim] = deal(pp.breaks, pp.coefs, pp.pieces, pp.order, pp.dim);
end
