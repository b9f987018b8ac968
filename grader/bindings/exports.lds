/* Templates of the standard library would be exported too, and clash with the host program's. */
{
  global: bm_*; bmlib_*; okk_*; okkernel_*;
  local: *;
};
