function text = label(a)
text = upper(a.name);
