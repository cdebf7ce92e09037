function a = rename(a, name)
a.name = name;
