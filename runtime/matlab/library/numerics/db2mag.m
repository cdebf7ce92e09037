function magnitude = db2mag(decibels)
%DB2MAG Decibels as magnitudes.
narginchk(1, 1);
magnitude = 10 .^ (decibels / 20);
end
