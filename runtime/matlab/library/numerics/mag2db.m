function decibels = mag2db(magnitude)
%MAG2DB Magnitudes in decibels.
narginchk(1, 1);
magnitude(magnitude < 0) = NaN;
decibels = 20 * log10(magnitude);
end
