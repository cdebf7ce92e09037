% Follows MATLAB's documentation where Octave differs: cov of two vectors is a matrix, perms orders
% by position, and str2mat exists. The refusals at the end are ours.
disp(mat2str(cov([1 2 3], [2 4 9])));
disp(mat2str(cov([1 3], [2 8], 1)));
disp(mat2str(perms([3 1 2])));
disp(mat2str(size(str2mat('one', '', 'three'))));
refused = {@() cov(1:2, 1:3), @() cov(1:3, 'sideways'), @() hist(1:3, [2 1]), @() perms(1:20), ...
           @() shiftdim(1, -40), @() blkdiag(ones(2, 2, 2)), @() isstrprop('a', 'vowel'), ...
           @() validatestring('a', {'ab', 'ac'}), @() validatestring('x', {'ab'})};
for k = 1:numel(refused)
  try, value = refused{k}(); disp('accepted'); catch err, disp(err.identifier); end
end
