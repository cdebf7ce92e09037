% What Octave 7 lacks. The expected output follows MATLAB's documentation of classes.
function main
validation();
arrays();
destructors();
enumerations();
copies();
end

function attempt(action)
try, action(); disp('no error'); catch err, disp(err.identifier); end
end

function object = with(object, name, value)
object.(name) = value;
end

function validation()
p = Particle;
fprintf('%s %s %s %d\n', mat2str(p.position), class(p.label), mat2str(size(p.trail)), p.id);
p.position = [1 2 3]; p.trail(end + 1) = 4; p.trail(end + 1) = 5; p.trail(end + 1) = 6;
p.position(2) = 9; p.label = 'probe'; p.mass = int8(3);
fprintf('%s %s %s %s\n', mat2str(p.position), mat2str(p.trail), class(p.label), class(p.mass));
attempt(@() with(p, 'mass', -1));
attempt(@() with(p, 'position', [1 2]));
attempt(@() with(p, 'id', 2));
try, p.position(4) = 1; catch err, fprintf('%s %s\n', err.identifier, mat2str(p.position)); end
attempt(@() Shape());
p.energy = 8; disp(p.mass);
disp(strjoin(properties(p)', ' '));
disp(p);
end

function arrays()
swarm = Particle.empty;
fprintf('%s %s\n', class(swarm), mat2str(size(swarm)));
for k = 1:3, swarm(end + 1) = Particle(k); end
swarm(2).mass = 5; swarm(5).mass = 7;
fprintf('%s %s\n', mat2str([swarm.id]), mat2str([swarm.mass]));
[swarm.mass] = deal(2); [swarm(1:2).mass] = deal(3, 4);
swarm(4) = [];
disp(arrayfun(@(p) p.mass, swarm));
for p = swarm(1:2), fprintf('%d ', p.id); end
made = arrayfun(@Particle, 3:4); fprintf('%d%d ', made.id);
grid(2, 2) = Particle(9);
fprintf('%s %s\n', mat2str(size(grid)), mat2str([grid.id]));
nodes(3) = Resource('c'); nodes(1).name = 'a';
fprintf('%s|%s|%s %s\n', nodes.name, mat2str(nodes == nodes(2)));
[nodes.is_quiet] = deal(true);
end

function destructors()
first = Resource('first'); alias = first;
clear first
disp('still held');
alias = 0;
second = Resource('second'); other = second;
delete(second);
fprintf('%d %d\n', isvalid(other), alias);
attempt(@() other.name);
try, scoped(); catch err, disp(err.message); end
end

function scoped()
held = Resource('scoped');
error('after %s', held.name);
end

function enumerations()
phase = Phase.Liquid;
fprintf('%s %s %d %d %d %d\n', class(phase), char(phase), phase == Phase.Liquid, phase ~= Phase.Gas, ...
        phase == 'Liquid', isenum(phase));
switch phase
    case {Phase.Solid, Phase.Gas}, disp('wrong');
    case Phase.Liquid, fprintf('%g %d\n', phase.density, Phase.Gas.flows());
end
[members, names] = enumeration('Phase');
fprintf('%d %s %s\n', numel(members), strjoin(names', ','), mat2str(members' == Phase.Gas));
fprintf('%s %d %d\n', class(uint8(Level.High)), double(Level.High), Level.Low < Level.High);
end

function copies()
import shapes.*
original = Circle(2);
twin = copy(original); twin.radius = 3;
measure = @original.area;
fprintf('%g %g %d %.4f %d\n', original.radius, twin.radius, twin == original, measure(), isa(twin, 'Shape'));
disp(original.report());
ancestors = superclasses(original); disp(ancestors{1});
fprintf('%d %d\n', isequalwithequalnans(Circle(NaN), Circle(NaN)), isequal(original, twin));
quit
end
