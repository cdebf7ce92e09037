function magnitude = db2mag(decibels)
%DB2MAG Decibels as magnitudes.
narginchk(1, 1);
magnitude = 10 .^ (as_float(decibels) / 20);
end
