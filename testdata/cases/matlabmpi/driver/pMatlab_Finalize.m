function pMatlab_Finalize()
global pMATLAB
MPI_Finalize;
if pMATLAB.my_rank > 0, exit; end
pMATLAB.is_finalised = true;
