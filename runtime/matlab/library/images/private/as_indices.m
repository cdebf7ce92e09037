function indices = as_indices(from_zero, count)
%AS_INDICES Indices into a map of COUNT colours, in the smallest class that holds them.
if count <= 256
    indices = uint8(from_zero);
else
    indices = uint16(from_zero);
end
end
