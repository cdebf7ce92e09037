function decibels = pow2db(power)
%POW2DB Powers in decibels.
narginchk(1, 1);
decibels = 10 * reallog(power) / log(10);
end
