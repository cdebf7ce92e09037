function [labels, centres, totals, distances] = kmeans(x, count, varargin)
%KMEANS Lloyd's clustering by squared distance, started by k-means++ or from given centres.
narginchk(2, Inf);
options = named_options('kmeans', struct('Start', 'plus', 'Replicates', 1, 'MaxIter', 100, ...
                                         'Distance', 'sqeuclidean', 'Display', 'off'), varargin);
match_word('kmeans', options.Distance, {'sqeuclidean'});
if isrow(x)
    x = x(:);
end
validateattributes(x, {'double', 'single'}, {'2d', 'finite'}, 'kmeans', 'the data');
if max([count, 1]) > size(x, 1)
    error('stats:kmeans:TooManyClusters', 'kmeans: there are more clusters than rows');
end
for attempt = 1:options.Replicates
    result = cell(1, 4);
    [result{:}] = settle(x, first_centres(x, count, options.Start, attempt), options.MaxIter);
    if attempt == 1 || sum(result{3}) < sum(totals)
        [labels, centres, totals, distances] = result{:};
    end
end
end

function centres = first_centres(x, count, start, attempt)
if isnumeric(start)
    centres = start(:, :, attempt);
elseif strcmp(match_word('kmeans', start, {'plus', 'sample'}), 'sample')
    centres = x(randperm(size(x, 1), count), :);
else
    centres = x(randi(size(x, 1)), :);
    nearest = Inf;
    for k = 2:count
        nearest = min(nearest, sumsq(x - centres(k - 1, :), 2));
        reach = cumsum(nearest);
        centres(k, :) = x(find(reach >= rand * reach(end), 1), :);
    end
end
end

function [labels, centres, totals, distances] = settle(x, centres, limit)
[labels, count] = deal([], size(centres, 1));
for pass = 0:limit
    distances = pdist2(x, centres, 'squaredeuclidean');
    [nearest, next] = min(distances, [], 2);
    for k = setdiff(1:count, next.') % an empty cluster takes the farthest point that can be spared
        sizes = accumarray(next, 1);
        [~, farthest] = max((1 + nearest) .* (sizes(next) > 1));
        next(farthest) = k;
    end
    if isequal(next, labels)
        break
    elseif pass == limit
        warning('stats:kmeans:FailedToConverge', 'Failed to converge in %d iterations.', limit);
        break
    end
    labels = next;
    for k = 1:count
        centres(k, :) = mean(x(labels == k, :), 1);
    end
end
totals = sum(distances .* (labels == 1:count), 1).';
end
