function [window, overlap] = segment_layout(count, args)
%SEGMENT_LAYOUT The window and overlap that lead ARGS. By default there are eight segments.
args = [args, {[], []}];
[window, overlap] = args{1:2};
if is_text(window) || is_text(overlap)
    error('Isthmus:unsupported', 'Give the window and the overlap, or [], before any option.');
elseif isempty(window) && isempty(overlap)
    window = fix(count / 4.5);
elseif isempty(window)
    window = fix((count + 7 * overlap) / 8);
end
end
