% Evaluated text follows --octave too.
for text = {'x = "a\tb"; disp(class(x)), disp(double(x))', 'k = 0; do k += 2; until k != 2, k++; printf("%d\n", k)'}
    eval(text{1});
end
