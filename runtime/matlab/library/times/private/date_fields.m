function [fields, between, months] = date_fields(layout)
%DATE_FIELDS The runs of letters in a format, the literal text around them, and the months' names.
[fields, between] = deal({}, {''});
for piece = regexp(layout, '''[^'']*''|([a-zA-Z])\1*|.', 'match')
    if ~isletter(piece{1}(1))
        between{end} = [between{end}, strrep(piece{1}, '''', '')];
    elseif isempty(regexp(piece{1}, '^([yuS]+|M{1,4}|e{3,4}|[dHhms]{1,2}|a)$', 'once'))
        error('Isthmus:unsupported', 'datetime: ''%s'' in a format is not supported', piece{1});
    else
        [fields{end + 1}, between{end + 1}] = deal(piece{1}, '');
    end
end
months = {'January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September', ...
          'October', 'November', 'December'};
end
