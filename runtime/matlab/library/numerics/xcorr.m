function [c, lags] = xcorr(x, varargin)
%XCORR Cross-correlation of two vectors, or of every pair of columns of a matrix.
narginchk(1, 4);
scaling = 'none';
if nargin > 1 && is_text(varargin{end})
    scaling = match_word('xcorr', varargin{end}, ...
                         {'none', 'biased', 'unbiased', 'normalized', 'coeff'});
    varargin(end) = [];
end
is_row = isrow(x);
if isvector(x)
    x = x(:);
end
y = x;
if numel(varargin) > 1 || (~isempty(varargin) && numel(varargin{1}) > 1)
    if ~isvector(x) || ~isvector(varargin{1}) || ...
        (numel(x) ~= numel(varargin{1}) && ~strcmp(scaling, 'none'))
        error('MATLAB:xcorr:MismatchedSizes', ...
              'xcorr: two signals must be vectors, and of one length to be scaled');
    end
    y = varargin{1}(:);
    varargin(1) = [];
end
n = max(size(x, 1), size(y, 1));
reach = n - 1;
if ~isempty(varargin) && ~isempty(varargin{1})
    reach = abs(varargin{1});
end
lags = -reach:reach;
left = repelem(1:size(x, 2), size(y, 2));
right = repmat(1:size(y, 2), 1, size(x, 2));
padded = 2 ^ nextpow2(n + reach);
c = ifft(fft(x(:, left), padded, 1) .* conj(fft(y(:, right), padded, 1)), [], 1);
c = c(mod(lags, padded) + 1, :) .* (abs(lags.') < n);
if isreal(x) && isreal(y)
    c = real(c);
end
switch scaling
    case 'biased'
        c = c / n;
    case 'unbiased'
        c = c ./ max(n - abs(lags.'), 1);
    case {'normalized', 'coeff'}
        c = c ./ (vecnorm(x(:, left), 2, 1) .* vecnorm(y(:, right), 2, 1));
end
if is_row
    c = c.';
end
end
