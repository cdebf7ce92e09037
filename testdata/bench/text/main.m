% Char arrays: counting words, letters and numbers, and an edit distance.
n = 1000000;
alphabet = 'etaoin shrdlu ETAOIN 0123, cmfwyp.';
text = blanks(n);
seed = 1;
for k = 1:n
  seed = mod(16807 * seed, 2147483647);
  text(k) = alphabet(mod(seed, numel(alphabet)) + 1);
end
tic;
words = 0; numbers = 0; marks = 0; counts = zeros(1, 26);
for pass = 1:5
  in_word = false; value = 0;
  for k = 1:length(text)
    ch = text(k);
    if isspace(ch)
      in_word = false;
    elseif isletter(ch)
      words = words + ~in_word;
      in_word = true;
      place = lower(ch) - 'a' + 1;
      counts(place) = counts(place) + 1;
    elseif ch >= '0' && ch <= '9'
      value = 10 * value + (ch - '0');
    else
      switch ch
        case {',', ';'}
          numbers = numbers + mod(value, 1000);
        case '.'
          marks = marks + 1;
      end
      value = 0;
    end
  end
end
distance = edit_distance(text(1:4000), text(4001:8000));
fprintf('result %.8e\nseconds %.6f\n', words + numbers + marks + counts(5) + distance, toc);

function d = edit_distance(a, b)
  previous = 0:length(b);
  current = previous;
  for i = 1:length(a)
    current(1) = i;
    for j = 1:length(b)
      cost = a(i) ~= b(j);
      current(j + 1) = min([previous(j + 1) + 1, current(j) + 1, previous(j) + cost]);
    end
    previous = current;
  end
  d = previous(end);
end
