classdef Unseen
end
