function show(label, varargin)
% Prints each value rounded, so that the last digits of one LAPACK or another do not matter.
fprintf('%s:', label);
for k = 1:numel(varargin)
    X = full(varargin{k});
    fprintf(' %s %s', class(X), mat2str(size(X)));
    X = round(double(X(:).') * 1e4) / 1e4;
    for part = [real(X), imag(X(imag(X) ~= 0))] + 0
        fprintf(' %.10g', part);
    end
    fprintf(';');
end
fprintf('\n');
end
