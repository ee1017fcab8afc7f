int f(int a)
{
  if (a) /* set */ {
    a = g(a, 1);
  } else /* clear */ a--;
  if (a) h(); else /* last */ { a = 0; }
  return a;
}
