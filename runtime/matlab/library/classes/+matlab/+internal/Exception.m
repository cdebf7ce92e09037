classdef Exception
%EXCEPTION What a class inherits when it names MException as a superclass.
  properties (SetAccess = immutable)
    identifier = '';
    message = '';
    cause = {};
    stack = struct('file', cell(0, 1), 'name', cell(0, 1), 'line', cell(0, 1));
  end
  methods
    function exception = Exception(varargin)
      plain = MException(varargin{:});
      exception.identifier = plain.identifier;
      exception.message = plain.message;
    end
  end
end
