function x = as_signals(caller, x, output_count)
%AS_SIGNALS Signals as columns, for a function that would draw if it had no output.
if output_count == 0
    error('Isthmus:unsupported', '%s: drawing is not supported; plot its outputs', caller);
end
x = as_float(x);
if isrow(x)
    x = x(:);
end
end
