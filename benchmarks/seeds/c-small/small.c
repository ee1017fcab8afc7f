static int n;
int f(int x) { return x ? f(x - 1) + n : 0; }
int main(void)
{
  if (n) { return f(2); } else
    switch (n) { case 1: break; }
  return 0; /* end */
}
