function eroded = imerode(image, mask)
%IMERODE The least value under a matrix of zeros and ones, at each pixel.
narginchk(2, 2);
shifted = neighbours(image, mask, Inf);
eroded = repmat(cast(Inf, class(image)), size(image));
for k = 1:nnz(mask)
    eroded = min(eroded, shifted(k));
end
eroded = cast(eroded, class(image));
end
