function write_text(caller, name, mode, text, encoding)
%WRITE_TEXT Writes or appends text that is complete, so that a bad argument never costs the old file.
[fid, message] = fopen(name, mode, 'native', encoding);
if fid < 0
    error(['MATLAB:' caller ':FileOpenFailure'], '%s: cannot write ''%s'': %s', caller, name, message);
end
try
    fwrite(fid, text, 'char');
catch failure
    fclose(fid);
    rethrow(failure);
end
fclose(fid);
end
