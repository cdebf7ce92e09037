% Read a FASTA file; find genes, motifs and restriction sites; build a family tree.
bases = 'ACGT'; state = uint32(2463534242); ancestor = blanks(360);
for i = 1:length(ancestor)
    state = bitxor(state, bitshift(state, 13)); state = bitxor(state, bitshift(state, -17)); state = bitxor(state, bitshift(state, 5));
    ancestor(i) = bases(bitand(bitshift(state, -8), 3) + 1);
end
ancestor(31:39) = 'ATGGAATTC'; ancestor(200:205) = 'GGATCC'; ancestor(10:16) = 'TATAAAT';
animals = {'human', 'chimp', 'mouse', 'rat', 'fish'}; steps = {[], 41, [11 17], [11 17 29], [5 7]};
fid = fopen('genes.fa', 'w');
for i = 1:numel(animals)
    s = ancestor;
    for step = steps{i}, [~, k] = ismember(s(step:step:end), bases); s(step:step:end) = bases(mod(k + step, 4) + 1); end
    rows = cellstr(reshape(s, 60, [])'); rows{end} = lower(rows{end});
    fprintf(fid, '>gi|%d|%s sample gene\n', 1000 + i, animals{i}); fprintf(fid, '%s\n', rows{:});
end
fclose(fid);

lines = textread('genes.fa', '%s', 'delimiter', '\n');
delete genes.fa
heads = [strmatch('>', lines); numel(lines) + 1];
for i = 1:numel(heads) - 1
    [id, rest] = strread(lines{heads(i)}(5:end), '%d%s', 'delimiter', '|');
    seqs(i,1).id = id; seqs(i).name = strtok(rest{1});
    seqs(i).dna = upper(horzcat(lines{heads(i)+1:heads(i+1)-1}));
end
gc = arrayfun(@(s) 100*mean(s.dna == 'G' | s.dna == 'C'), seqs, 'UniformOutput', false);
[seqs.gc] = deal(gc{:});
[~, order] = sort({seqs.name});
listing = struct2cell(rmfield(seqs(order), 'dna'));
fprintf('%d %-6s GC %.1f%%\n', listing{:});

complement(bases) = 'TGCA';
dna = seqs(strcmpi('HUMAN', {seqs.name})).dna;
[c3, c2, c1] = ndgrid('TCAG');
code = containers.Map(cellstr([c1(:) c2(:) c3(:)]), num2cell('FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG'));
orfs = struct([]);
for strand = {dna, complement(dna(end:-1:1)); '+', '-'}
    for frame = 0:2
        codons = cellstr(reshape(strand{1}(frame + (1:3*fix((end - frame)/3))), 3, []).');
        protein = cell2mat(values(code, codons'));
        [from, to, found] = regexp(protein, 'M[^*]{4,}', 'start', 'end', 'match');
        for k = 1:numel(from)
            orfs(end+1).where = sprintf('%c%d %3d..%3d', strand{2}, frame + 1, frame + 3*from(k) - 2, frame + 3*to(k));
            orfs(end).protein = found{k};
        end
    end
end
for o = orfs, fprintf('%s %s\n', o.where, o.protein); end

enzymes = struct('name', {'EcoRI', 'BamHI', 'HinfI', 'NotI'}, 'site', {'GAATTC', 'GGATCC', 'GANTC', 'GCGGCCGC'});
for e = enzymes
    cuts = regexp(dna, strrep(e.site, 'N', '[ACGT]'));
    switch numel(cuts)
        case 0, fprintf('%s does not cut\n', e.name);
        case {1, 2}, fprintf('%s: fragments %s\n', e.name, num2str(diff([0 cuts length(dna)])));
        otherwise, fprintf('%s cuts %i times\n', e.name, numel(cuts));
    end
end
[kmers, ~, j] = unique(dna(hankel(1:numel(dna)-3, numel(dna)-3:numel(dna))), 'rows');
[n, top] = sort(-accumarray(j, 1));
disp([kmers(top(1:3), :), repmat(' x', 3, 1), int2str(-n(1:3))])
[runs, at] = regexp(dna, '(.)\1{3,}', 'match', 'start');
runs = [runs; num2cell(at)]; fprintf('%s@%d ', runs{:}); fprintf('\n');

aligned = strvcat(seqs.dna);
consensus = char(mode(double(aligned)));
shown = aligned(:, 1:50); shown(bsxfun(@eq, shown, consensus(1:50))) = '.';
disp([char('consensus', seqs.name), repmat(' ', 6, 1), [consensus(1:50); shown]])
p = squeeze(mean(aligned ~= permute(aligned, [3 2 1]), 2));
D = -3/4*log(1 - 4*p/3); D(1:length(D)+1:end) = NaN;
tree = {seqs.name};
while length(tree) > 1
    [d, k] = min(D(:)); [j, i] = ind2sub(size(D), k);
    tree{i} = struct('children', {tree([i j])}, 'height', d/2); tree(j) = [];
    D(i,:) = (D(i,:) + D(j,:))/2; D(:,i) = D(i,:); D(j,:) = []; D(:,j) = [];
end
disp([newick(tree{:}) ';'])
