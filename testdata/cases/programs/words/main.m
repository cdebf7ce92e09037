% Word statistics, a concordance and a ranked search over a few field notes.
notes = { ...
 'The river rose in the night. By dawn the lower meadow was under water, and the herons had come!'
 'We measured the river at three stations; the water was 4.5 degrees colder than in May. Nobody fell in.'
 'Herons don''t mind the cold. They stand, they wait, and they eat whatever the river brings.'
 'A level meadow drains slowly. Is the clay to blame? The soil cores (12 of them) say that it is.'
 'Listen: the silent marsh is not silent at noon. Frogs, reeds and wind-blown water all have a say.'};
folder = tempname; mkdir(folder);
for k = 1:numel(notes)
    fid = fopen(fullfile(folder, sprintf('note%02d.txt', k)), 'w');
    fprintf(fid, '%s\n', notes{k});
    fclose(fid);
end
files = dir(fullfile(folder, '*.txt'));
docs = struct('name', {}, 'text', {}, 'words', {});
for k = 1:length(files)
    [~, docs(k).name] = fileparts(files(k).name);
    docs(k).text = deblank(fileread([folder filesep files(k).name]));
    docs(k).words = regexp(lower(docs(k).text), '[a-z]+(''[a-z]+)?', 'match');
end
delete(fullfile(folder, '*.txt')); rmdir(folder);

everything = strjoin({docs.text});
fprintf('%d letters, %d capitals, %d digits, %d blanks, %d marks\n', sum(isletter(everything)), nnz(isstrprop(everything, 'upper')), ...
    nnz(isstrprop(everything, 'digit')), sum(isspace(everything)), nnz(isstrprop(everything, 'punct')));
[sentences, marks] = regexp(everything, '[.!?](\s+|$)', 'split', 'match');
sentences(cellfun(@isempty, sentences)) = [];
fprintf('%d sentences (%s), of %.2f words\n', numel(sentences), [char(strtrim(marks))]', mean(cellfun(@(s) numel(strsplit(s)), sentences)));

words = [docs.words];
[vocab, ~, id] = unique(words);
freq = histc(id(:), 1:numel(vocab));
[~, rank] = sortrows([freq, (1:numel(vocab))'], [-1 2]);
disp([strjust(char(vocab(rank(1:6))), 'right'), repmat(' : ', 6, 1), num2str(freq(rank(1:6)))])
zipf = polyfit(log(1:20)', log(freq(rank(1:20))), 1);
fprintf('Zipf slope %.3f; %d of %d words occur once\n', zipf(1), sum(freq == 1), numel(vocab));
fprintf('palindromes: %s\n', strjoin(vocab(cellfun(@(w) length(w) > 1 && strcmp(w, fliplr(w)), vocab)), ', '));
[~, ~, group] = unique(cellfun(@sort, vocab, 'UniformOutput', false));
for g = find(accumarray(group(:), 1) > 1)'
    fprintf('anagrams:%s\n', sprintf(' %s', vocab{group == g}));
end
bigrams = strcat(words(1:end-1), {' '}, words(2:end));
[u, ~, j] = unique(bigrams);
[most, at] = max(accumarray(j(:), 1));
fprintf('commonest pair "%s" x%d\n', u{at}, most);

stop = textscan('the a and in is of to at by it that was', '%s'); stop = stop{1};
terms = setdiff(regexprep(vocab, '(?<=\w{3})(ed|ly|s)$', ''), stop);
A = sparse(numel(terms), numel(docs));
index = struct();
for d = 1:numel(docs)
    [found, row] = ismember(regexprep(docs(d).words, '(?<=\w{3})(ed|ly|s)$', ''), terms);
    A = A + sparse(row(found), d, 1, size(A, 1), size(A, 2));
    for w = unique(row(found))
        key = matlab.lang.makeValidName(terms{w});
        if isfield(index, key), index.(key)(end+1) = d; else index.(key) = d; end
    end
end
shared = fieldnames(index); shared = sort(shared(structfun(@numel, index) > 1));
cellfun(@(w) fprintf('%8s -> %s\n', w, mat2str(index.(w))), shared);
W = spdiags(log(numel(docs)./full(sum(A > 0, 2))), 0, numel(terms), numel(terms))*spfun(@(x) 1 + log(x), A);
W = W*diag(1./sqrt(sum(W.^2)));
for query = {'cold river', 'MEDOW watter'}
    asked = strsplit(lower(query{1}), ' ');
    [~, nearest] = cellfun(@(w) min(cellfun(@(t) edits(w, t), terms)), asked);
    [score, best] = max(full(sum(W(nearest, :), 1)));
    fprintf('%-14s as [%s]: %s, %.3f\n', ['''' query{1} ''''], strjoin(reshape(terms(nearest), 1, []), '+'), upper(docs(best).name), score);
end
padded = [blanks(15) everything blanks(15)];
for at = strfind(padded, 'river')
    disp(['...' padded(at-15:at-1) '<' padded(at:at+4) '>' padded(at+5:at+19) '...'])
end
wrapped = regexp(docs(2).text, '\S.{0,38}(?=\s|$)', 'match');
fprintf('| %-40s|\n', wrapped{:});
