function command = pRUN(name, n, machines)
error('The built-in must win over this copy.');
