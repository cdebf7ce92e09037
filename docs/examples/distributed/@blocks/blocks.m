function A = blocks(rows, cols, comm)
%BLOCKS A matrix whose columns are shared out in blocks. All ranks call its methods together.
A = class(struct('size', [rows cols], 'comm', comm, 'local', []), 'blocks');
superiorto('columns');
A.local = zeros(rows, numel(owned(A)));
