classdef inputParser < matlab.mixin.Copyable
%INPUTPARSER Checks a function's required, optional and name-value arguments.
  properties
    FunctionName = '';
    CaseSensitive = false;
    KeepUnmatched = false;
    PartialMatching = true;
    StructExpand = true;
  end
  properties (SetAccess = private)
    Parameters = {};
    Results = struct();
    Unmatched = struct();
    UsingDefaults = {};
  end
  properties (Access = private)
    % In the order of their adding. A kind is 'r'equired, 'o'ptional, 'p'arameter or 's'witch.
    names = {};
    kinds = '';
    defaults = {};
    validators = {};
    priorities = [];
  end

  methods
    function addRequired(p, name, varargin)
      add(p, 'r', name, [], varargin{:});
    end

    function addOptional(p, varargin)
      add(p, 'o', varargin{:});
    end

    function addParameter(p, varargin)
      add(p, 'p', varargin{:});
    end

    function addParamValue(p, varargin)
      add(p, 'p', varargin{:});
    end

    function addSwitch(p, name)
      add(p, 's', name, false);
    end

    function parse(p, varargin)
      found = p.defaults;
      given = false(size(found));
      p.Unmatched = struct();
      args = varargin;
      at = 1;
      for k = [find(p.kinds == 'r'), find(p.kinds == 'o')]
        if p.kinds(k) == 'r' && at > numel(args)
          fail(p, 'MATLAB:minrhs', 'Not enough input arguments.');
        elseif p.kinds(k) == 'o' && (at > numel(args) || starts_names(p, k, args{at}))
          break
        end
        validate(p, k, args{at});
        found{k} = args{at};
        given(k) = true;
        at = at + 1;
      end
      while at <= numel(args)
        name = args{at};
        if p.StructExpand && isstruct(name) && isscalar(name)
          pairs = [fieldnames(name), struct2cell(name)]';
          args = [pairs(:)', args(at + 1:end)];
          at = 1;
          continue
        elseif ~is_text(name)
          fail(p, 'MATLAB:InputParser:ParamMustBeChar', ...
               'Expected a string scalar or character vector for the parameter name.');
        end
        name = char(name);
        k = match(p, name);
        if ~isempty(k) && p.kinds(k) == 's'
          value = true;
        elseif isempty(k) && ~p.KeepUnmatched
          fail(p, 'MATLAB:InputParser:UnmatchedParameter', ['''' name ''' is not a recognized parameter.']);
        elseif at == numel(args)
          fail(p, 'MATLAB:InputParser:ParamMissingValue', ['No value was given for ''' name '''.']);
        else
          at = at + 1;
          value = args{at};
        end
        at = at + 1;
        if isempty(k)
          p.Unmatched.(name) = value;
        else
          validate(p, k, value);
          found{k} = value;
          given(k) = true;
        end
      end
      [sorted, order] = sort(p.names);
      results = struct();
      for k = 1:numel(order)
        results.(sorted{k}) = found{order(k)};
      end
      p.Results = results;
      p.UsingDefaults = reshape(sorted(~given(order)), 1, []);
    end
  end

  methods (Access = private)
    function add(p, kind, name, default, varargin)
      name = char(name);
      if ~isvarname(name)
        fail(p, 'MATLAB:InputParser:NameMustBeVarName', ['''' name ''' is not a valid name.']);
      elseif any(strcmp(name, p.names))
        fail(p, 'MATLAB:InputParser:DuplicateName', ['''' name ''' has been added already.']);
      end
      priority = 1;
      if numel(varargin) >= 2 && strcmpi(varargin{end - 1}, 'PartialMatchPriority')
        priority = varargin{end};
        varargin(end - 1:end) = [];
      end
      validator = [];
      if numel(varargin) == 1 && isa(varargin{1}, 'function_handle')
        validator = varargin{1};
      elseif numel(varargin) > 1 || (numel(varargin) == 1 && ~isempty(varargin{1}))
        fail(p, 'MATLAB:InputParser:ValidatorMustBeHandle', 'A validator must be a function handle.');
      end
      p.names{end + 1} = name;
      p.kinds(end + 1) = kind;
      p.defaults{end + 1} = default;
      p.validators{end + 1} = validator;
      p.priorities(end + 1) = priority;
      p.Parameters = sort(p.names);
    end

    % The argument that a name means, or []. An optional one can be given by name too.
    function k = match(p, name)
      [~, k] = candidates(p, name);
      if numel(k) > 1
        fail(p, 'MATLAB:InputParser:AmbiguousParameter', ...
             ['''' name ''' matches multiple parameter names: ' strjoin(p.names(k), ', ') '.']);
      end
    end

    function [is_exact, k] = candidates(p, name)
      known = p.names;
      if ~p.CaseSensitive && ~any(strcmp(name, known))
        known = lower(known);
        name = lower(name);
      end
      k = find(strcmp(name, known) & p.kinds ~= 'r');
      is_exact = ~isempty(k);
      if ~is_exact && p.PartialMatching && ~isempty(name) && ~isempty(known)
        k = find(strncmp(name, known, numel(name)) & p.kinds == 'p');
        k = k(p.priorities(k) == min(p.priorities(k)));
      end
    end

    % Whether a value in the place of optional argument k is the start of the name-value pairs.
    function answer = starts_names(p, k, value)
      has_validator = ~isempty(p.validators{k});
      has_names = p.KeepUnmatched || any(p.kinds == 'p' | p.kinds == 's');
      if is_text(value)
        [is_exact, matches] = candidates(p, char(value));
        answer = (is_exact && p.kinds(matches(1)) ~= 'o') || ...
                 ((p.KeepUnmatched || ~isempty(matches)) && ~(has_validator && isempty(complaint(p, k, value))));
      else
        answer = has_names && p.StructExpand && isstruct(value) && isscalar(value) && ...
                 ~(has_validator && isempty(complaint(p, k, value)));
      end
    end

    function validate(p, k, value)
      [text, identifier] = complaint(p, k, value);
      if ~isempty(text)
        fail(p, identifier, ['The value of ''' p.names{k} ''' is invalid. ' text]);
      end
    end

    % A validator either returns false or raises an error. Only a call tells which kind it is.
    function [text, identifier] = complaint(p, k, value)
      text = '';
      identifier = 'MATLAB:InputParser:ArgumentFailedValidation';
      validator = p.validators{k};
      if isempty(validator)
        return
      end
      try
        ans = true;
        validator(value);
        if (islogical(ans) || isnumeric(ans)) && (isempty(ans) || ~all(ans(:)))
          text = ['It must satisfy the function: ' func2str(validator) '.'];
        end
      catch failure
        text = failure.message;
        if ~isempty(failure.identifier)
          identifier = failure.identifier;
        end
      end
    end

    function fail(p, identifier, text)
      if ~isempty(p.FunctionName)
        text = [char(p.FunctionName) ': ' text];
      end
      error(identifier, '%s', text);
    end
  end
end

function answer = is_text(value)
answer = (ischar(value) && isrow(value)) || (isstring(value) && isscalar(value));
end
