% classdef: values and handles, inheritance, access, static members, packages and subsref.
a = Account('ada', 10); b = a;
b.deposit(5); deposit(a, 1);
fprintf('%g %g %d %d\n', a.balance, b.doubled, a == b, a == Account('ada', 16));
s = Savings('bo', 100, 0.5);
s.deposit(20); s.addInterest;
fprintf('%s: %s, %d %d %d\n', class(s), s.describe(), isa(s, 'Account'), isa(s, 'handle'), isa(a, 'Savings'));
[low, high] = s.limits; fprintf('%g %g\n', low, high);
[low, high] = s.limits(2); fprintf('%g %g\n', low, high);
s.log{end + 1} = 'note'; s.notes.seen(3) = true;
fprintf('%s|', s.log{:}); fprintf('%d', s.notes.seen); fprintf('\n');
try, a.balance = 0; catch, disp('balance is read-only'); end
try, disp(a.secret); catch, disp('secret is private'); end
try, a.audit(); catch, disp('audit is private'); end
try, a.nothing = 1; catch, disp('no such property'); end
try, a.owner = 3; catch err, disp(err.identifier); end
fprintf('%s %g %g %d\n', a.owner, Account.Fee, s.Fee, Account.count());
maker = @Account.named; made = maker('cy'); disp(made.owner);
name = 'owner'; a.(name) = 'eve'; disp(b.(name));
fprintf('%d %d %d %d\n', isprop(a, 'owner'), isprop(a, 'x'), ismethod(a, 'deposit'), isobject(a));

% Handles inside containers and inside each other stay shared.
box.items = {a}; box.items{1}.deposit(4); box.items{1}.owner = 'flo';
s.partner = a; s.partner.deposit(1); s.partner.notes.level = 2;
fprintf('%g %s %d\n', a.balance, a.owner, a.notes.level);
adder = @(x) a.deposit(x); arrayfun(adder, 1:3); disp(b.balance);

% Values are copied.
v = geometry.Vector([3 4]); w = v; w.parts(1) = 0;
fprintf('%s %g %g %g\n', class(v), v.len, w.len(), len(v + w));
u = v.scaled(2).scaled(0.5); disp(u.parts); disp(isequal(u, v));
origin = geometry.Vector.zero(3); disp(origin.parts);
disp(geometry.distance(v, w));

% A subsref that hands back what it does not handle.
t = Table(magic(4));
t(2, 2) = 0; t.title = 'sums';
fprintf('%g %g %s %g %g\n', t(2, 2), t(1, 4), t.title, t.total(), t.cells(1, 2));
