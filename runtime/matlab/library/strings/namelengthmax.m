function count = namelengthmax()
%NAMELENGTHMAX The length that generated names are cut to.
count = 63;
end
