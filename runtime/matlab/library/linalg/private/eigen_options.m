function options = eigen_options(name, given)
%EIGEN_OPTIONS The options of eigs and svds under their old names, from a struct or from pairs.
options = struct('tol', 1e-14, 'maxit', 300, 'p', [], 'v0', [], 'u0', [], 'fail', 'replacenan', 'disp', 0, ...
                 'issym', false, 'isreal', true, 'cholB', false, 'permB', [], 'spdB', false);
old_names = fieldnames(options);
new_names = {'Tolerance'; 'MaxIterations'; 'SubspaceDimension'; 'StartVector'; 'LeftStartVector'; ...
             'FailureTreatment'; 'Display'; 'IsFunctionSymmetric'; 'isreal'; 'IsCholesky'; ...
             'CholeskyPermutation'; 'IsSymmetricDefinite'; 'RightStartVector'};
if ~isempty(given) && isstruct(given{1})
    given = [reshape([fieldnames(given{1}), struct2cell(given{1})]', 1, []), given(2:end)];
elseif mod(numel(given), 2) == 1 && isempty(given{1})
    given(1) = [];
end
if mod(numel(given), 2) == 1
    error('MATLAB:eigs:KeyWithoutValue', '%s: Options come as pairs of a name and a value.', name);
end
targets = [old_names; old_names; {'v0'}];
for k = 1:2:numel(given)
    at = find(strcmpi(given{k}, [old_names; new_names]), 1);
    if isempty(at)
        error('MATLAB:eigs:UnknownOption', '%s: There is no option %s.', name, char(given{k}));
    end
    options.(targets{at}) = given{k + 1};
end
end
