function y = in_units(x, ms, layout)
%IN_UNITS A duration as a number of units of MS milliseconds, or such a number as a duration.
if isa(x, 'duration')
    y = all_ms(x) / ms;
else
    y = with_ms(duration, double(x) * ms, layout);
end
end
