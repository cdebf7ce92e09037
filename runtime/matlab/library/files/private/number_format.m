function format = number_format(value)
%NUMBER_FORMAT How writematrix and writecell write numbers of this class.
if isinteger(value)
    format = '%d';
elseif isa(value, 'single')
    format = '%.7g';
else
    format = '%.15g';
end
end
