local twice(x) = x * 2;
{
  a: [twice(i) for i in [1, 2, 3] if i != 2],
  b:: "hidden",
  c: self.b + " %d" % 4,
} + { a+: [std.length("abc")] }
