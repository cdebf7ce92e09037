function window = cosine_window(caller, count, weights, args)
%COSINE_WINDOW A sum of cosines as a column. ARGS may hold 'symmetric' or 'periodic'.
if ~isscalar(count) || ~(count >= 0)
    error('signal:check_order:InvalidOrder', '%s: the length must be one number from 0 up', caller);
end
count = round(double(count));
is_periodic = ~isempty(args) && ...
    strcmp(match_word(caller, args{1}, {'symmetric', 'periodic'}), 'periodic');
period = count - ~is_periodic;
places = (0:count - 1).';
window = max(0, cos(2 * pi * min(places, period - places) / period * (0:numel(weights) - ...
                                                                      1)) * weights(:));
if count == 1
    window = 1;
end
end
