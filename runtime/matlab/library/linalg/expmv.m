function result = expmv(A, b, times)
%EXPMV The product expm(t * A) * b for each time, by Taylor's series over short steps.
narginchk(2, 3);
require_square('expmv', A);
if nargin < 3
    times = 1;
end
shift = full(trace(A)) / size(A, 1);
A = A - shift * speye(size(A));
[start, b] = deal(full(b));
result = cell(1, numel(times));
spans = diff([0; times(:)]);
for k = 1:numel(times)
    if k > 1 && ~(spans(k) / times(k - 1) >= 0) % going back would magnify the errors
        [b, spans(k)] = deal(start, times(k));
    end
    steps = max(1, ceil(abs(spans(k)) * norm(A, 1) / 2));
    for step = 1:steps
        term = b;
        for order = 1:24 % 2^24 / 24! is below eps
            term = spans(k) / steps / order * (A * term);
            b = b + term;
        end
        b = exp(shift * spans(k) / steps) * b;
    end
    result{k} = b;
end
result = [result{:}];
end
