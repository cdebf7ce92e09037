function options = merge_options(caller, names, args)
%MERGE_OPTIONS A struct with these fields, set from leading structs and then names and values.
options = cell2struct(cell(numel(names), 1), names(:), 1);
while ~isempty(args) && (isstruct(args{1}) || isempty(args{1}))
    if isstruct(args{1})
        for name = fieldnames(args{1}).'
            if ~isempty(args{1}.(name{1}))
                options.(name{1}) = args{1}.(name{1});
            end
        end
    end
    args(1) = [];
end
options = named_options(caller, options, args);
end
