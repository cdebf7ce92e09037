% Loops over vectors whose sizes the compiler does not know, at lengths on both sides of its limits.
for n = [5, 63, 64, 300, 5000]
    reductions(n);
    stores(n);
end
texts();
other_classes(9);
unusual_operands(6);
scalar_builtins(4);
