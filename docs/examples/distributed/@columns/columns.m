function map = columns(comm)
%COLUMNS Says that each rank of COMM holds a block of whole columns.
map = class(struct('comm', comm), 'columns');
