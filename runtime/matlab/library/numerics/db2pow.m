function power = db2pow(decibels)
%DB2POW Decibels as powers.
narginchk(1, 1);
power = 10 .^ (as_float(decibels) / 10);
end
