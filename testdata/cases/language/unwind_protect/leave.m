function trace = leave()
  trace = 'a';
  unwind_protect
    while true
      unwind_protect
        for k = 1:2, return, end
        trace = 'not reached';
      unwind_protect_cleanup
        trace(end + 1) = 'b';
      end_unwind_protect
    end
    trace = 'not reached';
  unwind_protect_cleanup
    trace(end + 1) = 'c';
  end_unwind_protect
  trace = 'not reached';
end
