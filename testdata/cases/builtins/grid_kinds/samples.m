function kinds = samples()
%SAMPLES One argument of each kind, under the letter that stands for it in the table.
kinds.e = [];
kinds.z = zeros(0, 3);
kinds.s = 3;
kinds.r = [0.5 -1.25 3 0.5];
kinds.v = [4; 1; 7; 2];
kinds.m = [4 1 2; 9 7 3; 2 8 6];
kinds.n = reshape([5 2 8 1 9 4 4 7 3 6 2 11], 2, 3, 2);
kinds.c = [1+2i, -3+0.5i; 0.25-1i, 2+1.5i];
kinds.i = int16([7 2 5; 3 12 5]);
kinds.u = uint8([200 3 100 7]);
kinds.N = [2 NaN 5; 0.5 4 NaN; 1 3 8];
kinds.f = single([2 0.5; 1 3]);
kinds.l = logical([1 0 1; 1 1 0]);
kinds.E = '';
kinds.S = 'a';
kinds.R = ' Ab1, a b ';
kinds.M = ['10 '; 'a1b'];
kinds.C = {'b a', ''; '101', 'Ab '};
kinds.Z = {};
end
