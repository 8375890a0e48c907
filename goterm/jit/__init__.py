"""Internal. Kernels: typed Python that is compiled to machine code, once, and kept on disk.

`kernel.py` and `records.py` are what the engine writes with. `compiler.py` shares the work among
child processes. There `lowering.py` turns Python into LLVM's code, and `machine_code.py` links it.
"""
