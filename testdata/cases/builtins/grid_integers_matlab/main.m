% By mathematics: a result that is not of an integer class does not depend on the class of the data,
% so nothing may round or saturate on the way. Octave lacks these functions, or does saturate.
% The calls are in a file so that they are interpreted, which spares their build.
data = {uint8([200 3 100 7 50 9]), int16([7 2 300 -9 12 5]), logical([1 0 1 1 0 1])};
for call = strsplit(strtrim(fileread('calls.txt')), newline)
    apply = str2func(['@(x) ', call{1}]);
    agrees = cellfun(@(x) isequaln(apply(x), apply(double(x))), data);
    fprintf('%s: %d %d %d\n', call{1}, agrees);
end
