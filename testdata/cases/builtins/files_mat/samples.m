function values = samples()
% A value of every kind that a MAT file holds plainly.
values.scalar = pi;
values.matrix = [1 NaN; -Inf 1e-300];
values.pages = reshape(1:12, 2, 3, 2);
values.waves = [1 + 2i, 3];
values.short = single([1.5 2i]);
for kind = {'int8', 'uint8', 'int16', 'uint16', 'int32', 'uint32', 'int64', 'uint64'}
    values.(['of_' kind{1}]) = [intmin(kind{1}), 1; 2, intmax(kind{1}) / 4];
end
values.mask = [true false true];
values.word = 'text';
values.words = ['abc'; 'def'];
values.nothing = [];
values.no_rows = zeros(0, 3);
values.no_text = '';
values.no_integers = zeros(2, 0, 'int8');
values.no_cells = cell(0, 2);
values.no_fields = struct();
values.no_structs = struct('a', {});
values.cells = {1, 'a', ''; [], {true, {}}, struct('deep', {{int8(3)}})};
values.structs = struct('a', {1, 'two'; [], {3}}, 'a_field_with_a_name_of_more_than_31_chars', 0);
values.thin = sparse([1 3], [2 3], [4 5], 3, 4);
values.thin_waves = sparse([0 1i; 2 0]);
values.thin_inside = {sparse([0 7]), 8};
end
