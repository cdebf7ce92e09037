% As in pMatlab, subsasgn empties its caller's variable by name. MATLAB gives it that name, and
% Octave does not, so the expected values are worked out from the code.
X = tile({});
for k = 1:2, X(k) = 10 * k; end
Y = X;
Y(1) = 5;
X(2) = 7;
disp(Y_changed);
% A field that is named after its class is no parent.
file = [tempname '.mat'];
save(file, 'X');
load(file, 'X');
delete(file);
disp(isa(X, 'map'));
% A setter may replace the variable that is being assigned to.
global shelf
shelf.items = {Evicting};
shelf.items{1}.value = 5;
disp(shelf);
