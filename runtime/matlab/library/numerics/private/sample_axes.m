function [dims, sites] = sample_axes(caller, f, sites)
%SAMPLE_AXES The dimensions of F in the order x, y, z, with a spacing or a column of sites for each.
dims = [2, 1, 3:ndims(f)];
if isvector(f)
    dims = default_dim(f);
end
if isempty(sites)
    sites = {1};
end
if isscalar(sites)
    sites = repmat(sites, size(dims));
elseif numel(sites) ~= numel(dims)
    error(['MATLAB:' caller ':InvalidInputs'], ...
          '%s: give one spacing, or one for each dimension', caller);
end
for k = 1:numel(dims)
    sites{k} = as_float(sites{k}(:));
    if ~isscalar(sites{k}) && numel(sites{k}) ~= size(f, dims(k))
        error(['MATLAB:' caller ':InvalidInputs'], '%s: %d points do not match dimension %d', ...
              caller, numel(sites{k}), dims(k));
    end
end
end
